"""What both stores promise, and how the one in use is chosen."""

import gzip
import itertools
import struct
from contextlib import suppress
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import choices, saving
from engine.equations.book import MOST_BYTES
from engine.game import HISTORY_LIMIT
from engine.statistics import RECENT, SAME_GAME
from flash_bench import boot, payload, troubles, was_cut
from hardware.storage.nvm_store import NvmStore
from pocket_patience.flash import PORTS, Flash
from pocket_patience.text_games import notation

FIXTURES = Path(__file__).parent / "fixtures"
NEWER = b"PPsv\x02\xfd" + b"whatever a later version writes"


@pytest.fixture(params=PORTS)
def flash(request, tmp_path):
    with Flash(tmp_path, request.param) as flash:
        yield flash


@pytest.fixture(params=["writable", "no file"])
def drive(request):
    return request.param


def cells_of(flash, store):
    """The chip's bytes under a store, and where the store's first byte is."""
    if store.kind == "file":
        return flash.drive.chip.cells, flash.drive.start
    return flash.nvm.chip.cells, 0


@pytest.mark.parametrize("size", [0, 1, 476, 477, 3500])
def test_a_record_survives_the_power_going(flash, drive, size):
    store = boot(flash, drive)
    assert store.kind == ("file" if drive == "writable" else "nvm")
    assert store.load("sixteen-letters!") is None
    assert store.save("sixteen-letters!", payload(1, size))
    store = boot(flash, drive)
    assert store.load("sixteen-letters!") == payload(1, size)
    assert troubles(store) == []


def test_equal_data_is_not_written_again(flash, drive):
    data = bytearray(payload(1, 1200))
    boot(flash, drive).save("montana", data)
    steps = flash.steps
    store = boot(flash, drive)
    assert store.save("montana", data)
    assert flash.steps == steps
    data[-1] ^= 1
    assert store.save("montana", data)
    assert boot(flash, drive).load("montana") == data


@settings(max_examples=25)
@given(
    st.sampled_from(PORTS),
    st.sampled_from(["writable", "no file"]),
    st.lists(st.none() | st.tuples(st.sampled_from("abcd"), st.integers(0, 900)), max_size=70),
)
def test_a_store_acts_as_a_dictionary_across_reboots(tmp_path_factory, port, drive, actions):
    expected = {}
    with Flash(tmp_path_factory.mktemp("flash"), port) as flash:
        store = boot(flash, drive)
        for seed, action in enumerate([*actions, None]):
            if action:
                expected[action[0]] = payload(seed, action[1])
                assert store.save(action[0], expected[action[0]])
            else:
                store = boot(flash, drive)
            assert {name: store.load(name) for name in store.places} == expected
            assert troubles(store) == []


def longest_game(name):
    """A record with each of its parts as long as it can be."""
    game = notation.new_game(notation.rules_of(name), 1)
    for _ in range(HISTORY_LIMIT):
        game.history.append(256)
    game.joins = (1 << HISTORY_LIMIT) - 1
    game.recent = bytes(RECENT * (struct.calcsize(saving.RESULT) + len(game.options)))
    game.totals[0] = million = 10**6
    for option, values in game.rules.OPTIONS:
        for value in values if option not in SAME_GAME.split() else ():
            choices.keep(game, f"{option}={value}", [million] * 7 + [1000 * million, 999, 99_999])
    game.opening = None  # so that its base is stored too
    return b"".join(saving.pieces(game))


def test_the_file_holds_every_record_at_its_limit_at_once(flash):
    others = (
        "equations",
        "calculator",
        "prefs",
        "calibration",
        "screen",
        "self-test",
        "nvm-carried",
        "restored",
    )
    records = {name: longest_game(name) for name in notation.GAMES}
    records |= {name: payload(len(name), MOST_BYTES) for name in others}
    store = boot(flash)
    assert all(store.save(name, data) for name, data in records.items())
    store = boot(flash)
    assert ({name: store.load(name) for name in store.places}, troubles(store)) == (records, [])


def test_nvm_holds_a_large_book_beside_a_game(flash):
    records = {"calibration": bytes(50), "prefs": bytes(50), "klondike": payload(1, 900)}
    store = boot(flash, "no file")
    assert all(store.save(name, data) for name, data in records.items())
    for turn in range(3):
        assert store.save("equations", payload(turn, 2200))
    store = boot(flash, "no file")
    assert {name: store.load(name) for name in store.places} == records | {
        "equations": payload(2, 2200)
    }


def test_a_full_store_is_reported_once_and_keeps_what_it_has(flash, drive):
    store = boot(flash, drive)
    assert all(store.save(f"name{n}", payload(n, 40)) for n in range(44))
    assert not store.save("one-too-many", b"x")
    assert troubles(store) == ["full"]
    assert not store.save("name0", bytes(3501))
    assert troubles(store) == []
    assert store.save("name1", b"still works")
    assert boot(flash, drive).load("name0") == payload(0, 40)


def test_a_failing_store_is_reported_once_and_then_left_alone(flash, drive):
    store = boot(flash, drive)
    flash.drive.chip.worn.update(range(200))
    flash.nvm.chip.worn.add(0)
    flash.nvm.chip.cells[:] = bytes(len(flash.nvm))
    assert not store.save("prefs", b"one")
    assert troubles(store) == ["failing"]
    erases = flash.drive.chip.erases.total()
    assert not store.save("prefs", b"two")
    assert troubles(store) == []
    assert flash.drive.chip.erases.total() == erases
    assert store.load("prefs") is None


@pytest.mark.parametrize("error", [OSError(5, "EIO"), RuntimeError("NVS Error")])
def test_a_failing_flash_raises_nothing(flash, drive, error, monkeypatch):
    store = boot(flash, drive)
    store.save("prefs", b"old")

    def refuse(*_):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(flash.drive, "write_block", refuse)
        patch.setattr(type(flash.nvm), "__setitem__", refuse)
        assert not store.save("prefs", b"new")
    assert troubles(store) == ["failing"]
    assert store.load("prefs") == b"old"
    assert store.save("prefs", b"new")


def test_a_load_without_the_heap_for_it_is_not_taken_for_a_missing_record(flash, drive):
    store = boot(flash, drive)
    store.save("prefs", b"old")
    store.fetch = mock.Mock(side_effect=MemoryError)
    with pytest.raises(MemoryError):
        store.load("prefs")
    assert troubles(store) == []


@pytest.mark.parametrize("cuts", [(), (1,), (476, 476, 988), range(0, 3500, 13)])
def test_a_record_is_the_same_however_it_is_cut_into_pieces(flash, drive, cuts):
    whole = payload(1, 3500)
    pieces = [whole[start:end] for start, end in itertools.pairwise([0, *cuts, 3500])]
    assert boot(flash, drive).save("book", lambda: iter(pieces))
    store = boot(flash, drive)
    steps = flash.steps
    assert store.save("book", pieces)
    assert store.save("book", whole)
    assert flash.steps == steps
    loaded = store.load_pieces("book")
    assert (b"".join(loaded), max(map(len, loaded))) == (whole, 256)


def test_the_pen_is_polled_between_any_two_erases_of_a_save(flash, drive):
    store = boot(flash, drive)
    store.save("book", payload(0, 3500))
    chip = flash.drive.chip if store.kind == "file" else flash.nvm.chip
    erases = [chip.erases.total()]
    store.between = lambda: erases.append(chip.erases.total())
    assert store.save("book", payload(1, 3500))
    assert max(after - before for before, after in itertools.pairwise(erases)) == 1
    assert erases[-1] == chip.erases.total()


def test_a_name_that_is_not_text_under_a_right_checksum_costs_only_that_record(flash, drive):
    store = boot(flash, drive)
    store.save("prefs", b"p")
    store.save("café", b"nonsense")
    assert list(boot(flash, drive).places) == ["prefs"]


def test_damage_to_any_byte_of_a_record_costs_only_that_record(flash, drive):
    store = boot(flash, drive)
    for name in ("first", "second", "third"):
        store.save(name, name.encode())
    cells, start = cells_of(flash, store)
    record = start + store.places["second"]
    for at in range(record, record + 36 + len("second")):
        cells[at] ^= 0x03
        store = boot(flash, drive)
        assert [store.load(name) for name in ("first", "second", "third")] == [
            b"first",
            None,
            b"third",
        ]
        assert troubles(store) in (["damaged"], ["lost"])
        cells[at] ^= 0x03


@pytest.mark.parametrize("reboot", [False, True])
@pytest.mark.parametrize(("port", "drive"), [("samd51", "writable"), ("rp2040", "no file")])
def test_a_damaged_record_falls_back_to_its_previous_copy(tmp_path, port, drive, reboot):
    with Flash(tmp_path, port) as flash:
        store = boot(flash, drive)
        for name, data in [("game", b"older"), ("game", b"newer"), ("prefs", b"p")]:
            store.save(name, data)
        cells, start = cells_of(flash, store)
        cells[start + store.places["game"] + 38] ^= 0x40
        store = boot(flash, drive) if reboot else store
        assert store.load("game") == b"older"
        assert troubles(store) == ["damaged"]
        assert store.save("game", b"next")
        store = boot(flash, drive)
        assert (store.load("game"), troubles(store)) == (b"next", [])


def test_newer_data_is_not_overwritten_unasked(flash, drive):
    store = boot(flash, drive)
    store.save("prefs", b"old")
    cells, start = cells_of(flash, store)
    at = start + (store.slots[5] if store.kind == "file" else 600)
    cells[at : at + len(NEWER)] = NEWER
    before = bytes(cells)

    store = boot(flash, drive)
    assert not store.save("prefs", b"new")
    assert troubles(store) == ["newer"]
    assert store.load("prefs") == b"old"
    assert cells == before

    store.overwrite_newer()
    assert store.save("prefs", b"new")
    store = boot(flash, drive)
    assert (store.load("prefs"), troubles(store)) == (b"new", [])


@pytest.mark.parametrize("fill", [b"\0", b"\xff", b"PPsv", b"PPsv\x01\xfe", payload(3, 997)])
def test_a_store_starts_on_any_rubbish(flash, drive, fill):
    for memory, size in (flash.drive, flash.drive.size), (flash.nvm, len(flash.nvm)):
        memory.replace((fill * (size // len(fill) + 1))[:size])
    store = boot(flash, drive)
    assert store.places == {}
    assert store.save("prefs", b"fresh")
    assert boot(flash, drive).load("prefs") == b"fresh"


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
@pytest.mark.parametrize("length", [600, 2000])  # an RP2 appends one, and rewrites for the other
def test_a_save_after_one_that_was_cut_short_loses_no_record(flash, drive, error, length):
    for step in itertools.count(1):
        flash.nvm.replace(b"\xff" * len(flash.nvm))
        store = boot(flash, drive)
        saves = {name: payload(step, size) for name, size in zip("abc", (900, 700, 600))}
        for name, data in saves.items():
            store.save(name, data)
        store.between = mock.Mock(side_effect=[None] * step + [error] + [None] * 99)
        with suppress(error):
            store.save("a", payload(0, length))
        interrupted, store.between = store.between.call_count > step, int
        store.save("a", saves["a"])
        store = boot(flash, drive)
        assert ({name: store.load(name) for name in saves}, troubles(store)) == (saves, [])
        if not interrupted:
            break
    assert step > 3


def test_a_board_without_nvm_plays_without_saving():
    store = NvmStore(bytearray())
    assert not store.save("prefs", b"p")
    assert (store.load("prefs"), troubles(store)) == (None, ["full"])


def test_a_read_only_drive_without_our_boot_py_falls_back_to_nvm(flash):
    flash.seed("calibration", b"from the file")
    flash.seed("montana", b"yesterday")
    image = flash.drive.image()
    store = boot(flash, "read-only")
    assert store.kind == "nvm"
    assert store.load("montana") == b"yesterday"
    assert store.save("montana", b"today")
    store = boot(flash, "read-only")
    assert (store.load("calibration"), store.load("montana")) == (b"from the file", b"today")
    assert troubles(store) == []
    assert flash.drive.image() == image


def test_a_drive_that_waits_for_its_reset_saves_nowhere_else(flash):
    flash.seed("montana", b"yesterday")
    store = boot(flash, "lent")
    assert (store.lent, store.load("montana")) == (True, b"yesterday")
    assert not store.save("montana", b"today")
    assert flash.steps == 0


def test_play_stays_in_nvm_while_the_file_cannot_take_its_saves(flash):
    for n in range(17):
        flash.seed(f"name{n}", b"")
    store = boot(flash, "read-only")
    assert all(store.save(name, b"first") for name in ("montana", "klondike"))
    assert boot(flash).save("montana", b"second")
    store = boot(flash)
    assert [store.load("montana"), store.load("klondike")] == [b"second", b"first"]


def test_saves_made_in_nvm_are_carried_into_the_file_whatever_step_is_cut(flash):
    flash.seed("montana", b"yesterday")
    flash.seed("prefs", b"only in the file")
    store = boot(flash, "read-only")
    store.save("montana", b"today")
    store.save("calibration", b"only in nvm")
    image, nvm = flash.drive.image(), bytes(flash.nvm[:])
    for step in itertools.count(1):
        flash.drive.replace(image)
        flash.nvm.replace(nvm)
        cut = was_cut(flash, step, boot, flash)
        store = boot(flash)
        assert {name: store.load(name) for name in store.places} == {
            "montana": b"today",
            "prefs": b"only in the file",
            "calibration": b"only in nvm",
        }
        store.save("montana", b"tomorrow")
        assert boot(flash).load("montana") == b"tomorrow"
        if not cut:
            break
    assert step > 2 * 17


def test_an_nvm_that_cannot_be_emptied_is_carried_over_only_once(flash, monkeypatch):
    boot(flash, "no file").save("montana", b"from nvm")
    monkeypatch.setattr(type(flash.nvm), "__setitem__", lambda *_: None)
    store = boot(flash)
    assert store.load("montana") == b"from nvm"
    store.save("montana", b"later")
    assert boot(flash).load("montana") == b"later"


def test_the_file_says_so_for_as_long_as_it_has_no_room_for_the_saves_in_nvm(flash):
    store = boot(flash)
    assert all(store.save(f"+game-{number}", b"in the file") for number in range(30))
    boot(flash, "no file").save("+one-more", b"from nvm")
    store = boot(flash)
    assert (store.kind, store.load("nvm-carried")) == ("nvm", b"waiting")
    flash.nvm.replace(b"\xff" * len(flash.nvm))
    assert boot(flash).load("nvm-carried") == b""


def test_play_goes_on_in_nvm_if_the_heap_ran_out_in_the_carry(flash):
    boot(flash, "no file").save("montana", b"from nvm")
    with mock.patch.object(NvmStore, "load_pieces", side_effect=MemoryError):
        store = boot(flash)
    assert store.load("montana") == b"from nvm"
    assert store.save("montana", b"later")
    assert boot(flash).load("montana") == b"later"


def test_the_file_store_leaves_another_programs_nvm_alone(flash):
    flash.nvm[:6] = b"theirs"
    boot(flash).save("prefs", b"p")
    assert flash.nvm[:6] == b"theirs"


@pytest.mark.parametrize(("file", "drive"), [("saves", "writable"), ("nvm-rp2040", "no file")])
def test_format_1_still_loads(tmp_path, file, drive):
    packed = (FIXTURES / f"format-1-{file}.bin.gz").read_bytes()
    (tmp_path / f"{file}.bin").write_bytes(gzip.decompress(packed))
    with Flash(tmp_path, "rp2040") as flash:
        store = boot(flash, drive)
        assert {name: store.load(name) for name in store.places} == {
            "prefs": b"second copy",
            "montana": payload(1, 700),
            "empty": b"",
        }
        assert troubles(store) == []
