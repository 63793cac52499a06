"""The ring in saves.bin: power cuts, worn slots and wear."""

import io
import itertools
import sys
from collections import Counter
from contextlib import suppress
from unittest import mock

import pytest

from flash_bench import boot, payload, troubles, was_cut, with_spare
from hardware.storage.file_store import FileStore
from pocket_patience.flash import PORTS, Flash
from pocket_patience.flash.block_driver import DIRECTORY_SECTOR, SECTOR
from pocket_patience.flash.records import records_of, store_of, whole_image

SAVES_IN_TEN_YEARS = 3653 * 3600 // 10  # an hour a day, a save every ten seconds
ENDURANCE = 100_000
OTHERS = {f"other{n}": payload(n, 60) for n in range(2)}


def reopen(flash):
    """`boot` without its look at nvm, for the tests that start thousands of times."""
    flash.power_off()
    return FileStore(flash.open_saves(), flash.sync)


def filled(flash, saves):
    """A store in which the slots on both sides of the next one hold live records."""
    store = reopen(flash)
    store.save("other0", OTHERS["other0"])
    store.save("game", b"stale")
    store.save("other1", OTHERS["other1"])
    for turn in range(len(store.slots) - 4):
        store.save("game", b"turn %d" % turn)
    store.save("game", saves)
    return store


def game_after_reboot(flash):
    store = reopen(flash)
    assert {name: store.load(name) for name in OTHERS} == OTHERS
    assert troubles(store) == []
    return store, store.load("game")


def outside_the_file(flash):
    cells, start = flash.drive.chip.cells, flash.drive.start
    return cells[:start] + cells[start + flash.drive.size :]


@pytest.mark.parametrize("skew", [0, 3, 6])
@pytest.mark.parametrize("port", PORTS)
def test_report_6_a_cut_at_any_step_leaves_the_old_or_the_new_record(tmp_path, port, skew):
    old, new = payload(1, 3500), payload(2, 3500)
    with Flash(tmp_path, port, skew) as flash:
        filled(flash, old)
        cells = bytes(flash.drive.chip.cells)
        outcomes = []
        for step in itertools.count(1):
            flash.drive.chip.cells[:] = cells
            cut = was_cut(flash, step, reopen(flash).save, "game", new)
            outcomes.append(game_after_reboot(flash)[1])
            if not cut:
                break
        assert set(outcomes) == {old, new}
        assert (outcomes[0], outcomes[-1]) == (old, new)
        assert flash.drive.chip.erases[DIRECTORY_SECTOR] == 0
        assert flash.drive.size == (tmp_path / "saves.bin").stat().st_size


@pytest.mark.parametrize("port", PORTS)
def test_every_pair_of_cuts_in_two_saves_running(tmp_path, port):
    old, second, third = (payload(seed, 600) for seed in range(3))
    # With this skew the two blocks of the slot that comes next lie in two sectors.
    with Flash(tmp_path, port, skew=2) as flash:
        filled(flash, old)
        cells = flash.drive.chip.cells
        start = bytes(cells)
        pairs = 0
        for first_cut in range(1, 35):
            cells[:] = start
            assert was_cut(flash, first_cut, reopen(flash).save, "game", second)
            between, kept = bytes(cells), game_after_reboot(flash)[1]
            assert kept in (old, second)
            for second_cut in itertools.count(1):
                cells[:] = between
                if not was_cut(flash, second_cut, reopen(flash).save, "game", third):
                    break
                assert game_after_reboot(flash)[1] in (kept, third)
                pairs += 1
            assert game_after_reboot(flash)[1] == third
        cells[:] = start
        assert not was_cut(flash, 35, reopen(flash).save, "game", second)
        assert pairs > 500


@pytest.mark.parametrize("skew", range(8))
def test_no_slot_shares_a_sector_with_another_or_with_another_file(tmp_path, skew):
    with Flash(tmp_path, "rp2040", skew) as flash:
        neighbours = outside_the_file(flash)
        store = boot(flash)
        erases = flash.drive.chip.erases
        for turn in range(len(store.slots)):
            store.save("game", bytes([turn]) * 3500)
        assert set(erases.values()) == {1}
        assert min(erases) * SECTOR >= flash.drive.start
        assert (max(erases) + 1) * SECTOR <= flash.drive.start + flash.drive.size
        assert outside_the_file(flash) == neighbours


@pytest.mark.parametrize("port", PORTS)
def test_a_worn_slot_is_noticed_and_passed_over(tmp_path, port):
    with Flash(tmp_path, port) as flash:
        store = boot(flash)
        worn = {(flash.drive.start + at) // SECTOR for at in store.slots[2:7]}
        flash.drive.chip.worn |= worn
        for turn in range(2 * len(store.slots)):
            assert store.save("game", payload(turn, 200))
            assert flash.record("game") == payload(turn, 200)
        assert {flash.drive.chip.erases[sector] for sector in worn} == {1}
        assert troubles(store) == troubles(boot(flash)) == []


@pytest.mark.parametrize("reboots", [False, True])
@pytest.mark.parametrize(
    ("port", "live", "size", "erases"),
    [
        ("samd51", 12, 3500, 36_000),
        ("rp2040", 12, 3500, 36_000),
        ("esp32", 12, 476, 36_000),
        ("esp32", 12, 988, 72_000),
        ("esp32", 16, 988, 80_000),
    ],
)
def test_ten_years_of_saves_stay_within_the_chips_endurance(
    tmp_path, port, live, size, erases, reboots
):
    with Flash(tmp_path, port) as flash:
        store = reopen(flash)
        for n in range(live - 1):
            store.save(f"record{n}", b"live")
        saves = 3 * (len(store.slots) - live + 1)
        flash.drive.chip.erases.clear()
        for turn in range(saves):
            store = reopen(flash) if reboots else store
            assert store.save("game", bytes([turn]) * size)
        worst = max(flash.drive.chip.erases.values())
        assert worst * SAVES_IN_TEN_YEARS / saves < erases < ENDURANCE


@pytest.mark.parametrize("live", [13, 16])
def test_an_esp32_lasts_ten_years_of_nothing_but_the_longest_games(tmp_path, monkeypatch, live):
    monkeypatch.setattr(sys, "platform", "Espressif")
    with Flash(tmp_path, "esp32") as flash:
        store = reopen(flash)
        for n in range(live - 1):
            store.save(f"record{n}", b"live")
        flash.drive.chip.erases.clear()
        hours = 10
        for turn in range(hours * 360):
            store = store if turn % 360 else reopen(flash)
            needed = turn.to_bytes(2) * 380
            assert store.save("game", with_spare(needed, 2500), routine=True)
            assert store.load("game").startswith(needed)
        assert max(flash.drive.chip.erases.values()) * 3653 / hours < ENDURANCE
        for _ in range(4):  # the player has paused
            store.save("game", with_spare(needed, 2500), routine=True)
        assert (store.owes, store.load("game")) == (False, with_spare(needed, 2500))


class Counted(io.BytesIO):
    """A saves file that counts the blocks written to each slot: on an ESP32, its erases."""

    def __init__(self):
        super().__init__(whole_image())
        self.blocks = Counter()

    def write(self, block):
        self.blocks[(self.tell() // 512 - 7) // 14] += 1
        return super().write(block)


def test_a_crowded_ring_wears_evenly(monkeypatch, live=44, hours=120):
    """Every record is at its limit, and the one in play is always the longest of games."""
    monkeypatch.setattr(sys, "platform", "Espressif")
    file = Counted()
    store = FileStore(file, lambda: None)
    resting = {f"record{n}": payload(n, 3500) for n in range(live - 1)}
    assert all(store.save(name, data) for name, data in resting.items())
    file.blocks.clear()
    spare = with_spare(b"", 2500)
    for turn in range(hours * 360):
        store = store if turn % 360 else FileStore(file, lambda: None)
        assert store.save("game", [turn.to_bytes(2) * 380, spare], routine=True)
        store.level()
    print(live, "records:", max(file.blocks.values()) * 3653 // hours, "erases")
    assert max(file.blocks.values()) * 3653 / hours < ENDURANCE
    store = FileStore(file, lambda: None)
    assert {name: store.load(name) for name in resting} == resting
    assert troubles(store) == []


def test_a_cut_while_a_record_is_moved_loses_nothing(tmp_path):
    resting = {f"record{n}": payload(n, 600) for n in range(20)}
    with Flash(tmp_path, "rp2040") as flash:
        store = reopen(flash)
        assert all(store.save(name, data) for name, data in resting.items())
        store.sequence = 21 * 100  # the next save leaves it at record0
        store.save("game", b"latest")
        cells, place = bytes(flash.drive.chip.cells), store.places["record0"]
        for step in itertools.count(1):
            flash.drive.chip.cells[:] = cells
            cut = was_cut(flash, step, reopen(flash).level)
            store = reopen(flash)
            assert records_of(store) == resting | {"game": b"latest"}
            assert troubles(store) == []
            if not cut:
                break
        assert store.places["record0"] != place


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_a_move_that_is_cut_short_is_not_taken_for_damage(error):
    store = store_of(b"")
    assert all(store.save(f"record{n}", payload(n, 600)) for n in range(20))
    store.sequence = 21 * 100  # the next save leaves it at record0
    store.save("game", b"latest")
    with mock.patch.object(store, "sync", side_effect=error), suppress(KeyboardInterrupt):
        store.level()
    assert store.save("game", b"later")
    assert troubles(FileStore(store.file, lambda: None)) == []


def test_rule_files_leave_room_for_every_other_record():
    store = store_of(b"")
    assert all(store.save(f"+game{n}", payload(n, 3500)) for n in range(30))
    assert not store.save("+one-more", b"x")
    assert troubles(store) == ["full"]
    assert all(store.save(f"own{n}", payload(n, 3500)) for n in range(14))
    assert store.save("+game0", b"later")


def test_a_record_that_is_too_long_loses_only_its_spare_part():
    store = store_of(b"")
    assert store.save("game", with_spare(payload(1, 1500), 2200))
    assert (store.load("game"), store.owes) == (payload(1, 1500), False)


def test_a_file_too_short_for_a_ring_is_read_but_not_written(tmp_path):
    with Flash(tmp_path) as flash:
        flash.seed("prefs", b"kept")
        flash.drive.size = 20_000
        store = boot(flash)
        assert (store.kind, store.load("prefs")) == ("nvm", b"kept")


def test_start_up_reads_only_the_headers_of_old_copies(tmp_path):
    with Flash(tmp_path) as flash:
        store = reopen(flash)
        for turn in store.slots:
            store.save("game", payload(turn, 3500))
        with mock.patch.object(flash.drive, "read", wraps=flash.drive.read) as read:
            reopen(flash)
        assert sum(call.args[1] for call in read.call_args_list) == 48 * 36 + 7 * 512


@pytest.mark.parametrize("spare", [b"\0", b"\xff"])
def test_a_samd51_takes_its_cache_at_start_up_and_a_cut_then_harms_nothing(
    tmp_path, monkeypatch, spare
):
    monkeypatch.setattr(sys, "platform", "MicroChip SAMD51")
    with Flash(tmp_path, "samd51") as flash:
        store = filled(flash, b"latest")
        at = flash.drive.start + store.slots[1]
        flash.drive.chip.cells[at : at + 512] = spare * 512
        neighbours = outside_the_file(flash)
        for step in itertools.count(1):
            cut = was_cut(flash, step, boot, flash)
            assert game_after_reboot(flash)[1] == b"latest"
            if not cut:
                break
        assert step > 1
        flash.drive.chip.erases.clear()
        boot(flash)
        assert flash.drive.chip.erases.total() == 1  # only a write through the cache erases
        assert outside_the_file(flash) == neighbours
