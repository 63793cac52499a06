"""The store in nvm: what each port can and cannot promise."""

import gzip
import itertools
from pathlib import Path
from unittest import mock

import pytest

from flash_bench import boot, payload, troubles, was_cut, with_spare
from hardware.storage import nvm_store
from hardware.storage.nvm_store import NvmStore
from pocket_patience.flash import PORTS, Flash


def contents(flash):
    store = NvmStore(flash.nvm)
    return store.load("prefs"), store.load("game")


def cut_outcomes(flash, data):
    """Cut a save at each of its steps in turn, from the same start. Yields what is left."""
    start = bytes(flash.nvm[:])
    for step in itertools.count(1):
        flash.nvm.replace(start)
        if not was_cut(flash, step, NvmStore(flash.nvm).save, "game", data):
            return
        yield contents(flash)


@pytest.mark.parametrize("port", PORTS)
def test_report_6_two_cuts_running_leave_old_data_new_data_or_a_clean_start(tmp_path, port):
    games = [payload(seed, 900) for seed in range(6)]
    with Flash(tmp_path, port) as flash:
        store = NvmStore(flash.nvm)
        store.save("prefs", b"p")
        for game in games[:4]:
            store.save("game", game)
        seen = set()
        for prefs, kept in cut_outcomes(flash, games[4]):
            assert prefs in (b"p", None)
            assert kept in (games[3], games[4], None)
            seen.add(kept)
            for prefs_now, game in cut_outcomes(flash, games[5]):
                assert prefs_now in (prefs, None)
                assert game in (kept, games[5], None)
            assert contents(flash) == (prefs, games[5])
        assert None in seen, "no port can keep a record through every cut"


def test_an_rp2_append_keeps_the_previous_record_through_two_cuts(tmp_path):
    old, second, third = (payload(seed, 900) for seed in range(3))
    with Flash(tmp_path, "rp2040") as flash:
        store = NvmStore(flash.nvm)
        store.save("prefs", b"p")
        store.save("game", old)
        pairs = [
            (first, later)
            for first in cut_outcomes(flash, second)
            for later in cut_outcomes(flash, third)
        ]
        assert len(pairs) >= 16
        assert set(pairs) == {((b"p", old), (b"p", old))}
        assert not flash.nvm.chip.erases


def test_an_rp2_erases_only_when_its_sector_is_used_up(tmp_path):
    with Flash(tmp_path, "rp2040") as flash:
        for turn in range(160):
            assert NvmStore(flash.nvm).save("game", payload(turn, 220))
        assert flash.nvm.chip.erases[0] == 10  # 4 KB holds 15 of them


def test_a_save_that_does_not_fit_keeps_the_old_one(tmp_path):
    with Flash(tmp_path, "rp2040") as flash:
        store = NvmStore(flash.nvm)
        store.save("prefs", bytes(1000))
        store.save("game", b"small")
        assert not store.save("game", bytes(3500))
        assert troubles(store) == ["full"]
        assert contents(flash) == (bytes(1000), b"small")


@pytest.mark.parametrize("port", ["samd51", "esp32"])
def test_saving_the_same_game_again_is_one_erase_however_much_else_is_stored(tmp_path, port):
    with Flash(tmp_path, port) as flash:
        store = NvmStore(flash.nvm)
        store.save("book", payload(0, 3500))
        store.save("game", payload(1, 900))
        flash.nvm.chip.erases.clear()
        assert store.save("game", payload(2, 1000))
        assert flash.nvm.chip.erases[0] == 1


@pytest.mark.parametrize("saved", ["first", "third", "new"])
@pytest.mark.parametrize("port", PORTS)
def test_a_cut_loses_only_what_the_port_had_yet_to_write_back_and_says_so(tmp_path, port, saved):
    old = {name: payload(len(name), 900) for name in ("first", "second", "third")}
    new = old | {saved: payload(9, 1300)}
    with Flash(tmp_path, port) as flash:
        store = boot(flash, "no file")
        assert all(store.save(name, data) for name, data in old.items())
        start, page, erases = bytes(flash.nvm[:]), flash.nvm.chip.page, flash.nvm.chip.erases[0]
        assert store.save(saved, new[saved]) == (port != "rp2040" or saved != "new")
        assert flash.nvm.chip.erases[0] - erases <= 1
        ends = {name: at + 36 + len(new[name]) for name, at in store.places.items()}
        for step in itertools.count(1):
            flash.nvm.replace(start)
            if not was_cut(flash, step, boot(flash, "no file").save, saved, new[saved]):
                break
            store = boot(flash, "no file")
            lost = [name for name in old if store.load(name) not in (old[name], new[name])]
            assert not lost or store.take_trouble() in ("lost", "empty")
            written = (step - 2) * page  # the first step is the erase
            assert all(ends[name] > written for name in lost)
            assert store.save("first", old["first"])
            assert boot(flash, "no file").take_trouble() is None


@pytest.mark.parametrize("port", PORTS)
def test_a_heap_with_no_large_gap_saves_in_several_writes(tmp_path, port, monkeypatch):
    def short_heap(size):
        if size > 2048:
            raise MemoryError
        return bytearray(size)

    def write_noting_reads(*args):
        """Once it is writing, a failure could leave a record half moved."""
        with mock.patch.object(store, "read", wraps=store.read) as read:
            write(*args)
        sizes.extend(call.args[1] for call in read.call_args_list)

    monkeypatch.setattr(nvm_store, "bytearray", short_heap, raising=False)
    with Flash(tmp_path, port) as flash:
        store, sizes = boot(flash, "no file"), []
        write, store._write = store._write, write_noting_reads
        for turn in range(4):
            assert store.save("prefs", payload(turn, 30))
            assert store.save("game", payload(turn, 3500))
        assert max(sizes) <= 128
        assert contents(flash) == (payload(3, 30), payload(3, 3500))


@pytest.mark.parametrize(("port", "name"), [("samd51", "a"), ("rp2040", "a"), ("rp2040", "new")])
def test_the_next_start_tells_just_when_a_rewrite_in_parts_has_lost_a_record(tmp_path, port, name):
    saves = {each: payload(ord(each), size) for each, size in zip("abc", (300, 1400, 900))}
    outcomes = set()
    with Flash(tmp_path, port) as flash:
        for step in itertools.count():
            flash.nvm.replace(b"\xff" * len(flash.nvm))
            store = NvmStore(flash.nvm)
            store.save("c", b"old")  # which leaves an RP2 a gap to close up
            for each, data in saves.items():
                store.save(each, data)
            store.between = mock.Mock(side_effect=[None] * step + [KeyboardInterrupt])
            with mock.patch.object(store, "_buffer", lambda size: bytearray(size // 4 + 1)):
                try:
                    store.save(name, payload(0, 1330))  # too long to append
                    break
                except KeyboardInterrupt:
                    store.between = int
            assert store.save("a", saves["a"])
            store = NvmStore(flash.nvm)
            whole = {each: store.load(each) for each in saves} == saves
            assert troubles(store) == ([] if whole else ["lost"])
            outcomes.add(whole)
    assert outcomes == {True, False}


def test_an_nvm_of_version_1_gains_its_count_and_keeps_its_records(tmp_path):
    packed = (Path(__file__).parent / "fixtures/format-1-nvm-rp2040.bin.gz").read_bytes()
    (tmp_path / "nvm-rp2040.bin").write_bytes(gzip.decompress(packed))
    with Flash(tmp_path, "rp2040") as flash:
        last = max(boot(flash, "no file").places.values())
        assert boot(flash, "no file").load("montana") == payload(1, 700)
        flash.nvm.replace(bytes(flash.nvm[:last]).ljust(4096, b"\xff"))
        assert troubles(boot(flash, "no file")) == ["lost"]


def test_spare_parts_give_way_stalest_first_and_the_saved_records_last(tmp_path):
    games = {name: with_spare(name.encode() * 40, 1000) for name in ("first", "second", "third")}
    needed = {name: data[:-1000] for name, data in games.items()}
    with Flash(tmp_path, "rp2040") as flash:

        def after_saving(name, data):
            assert boot(flash, "no file").save(name, data)
            store = boot(flash, "no file")
            assert troubles(store) == []
            return [store.load(name) == data or store.load(name) for name, data in games.items()]

        store = boot(flash, "no file")
        assert all(store.save(name, data) for name, data in games.items())
        assert after_saving("book", bytes(1000)) == [needed["first"], True, True]
        assert after_saving("first", games["first"]) == [True, needed["second"], True]
        assert after_saving("book", bytes(3000)) == list(needed.values())
        steps = flash.steps
        assert after_saving("third", games["third"]) == list(needed.values())
        assert flash.steps == steps
        assert not boot(flash, "no file").save("book", bytes(3400))
        assert boot(flash, "no file").load("book") == bytes(3000)
