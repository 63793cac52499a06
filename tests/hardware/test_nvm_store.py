"""The store in nvm: what each port can and cannot promise."""

import itertools

import pytest

from flash_bench import payload, troubles, was_cut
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
        assert None in seen, "this is the limit that the docs admit"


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
        assert flash.nvm.chip.erases[0] == 9 * 4  # a quarter of it at a time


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
