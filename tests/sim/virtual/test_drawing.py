"""The virtual board's displayio: a board's errors, Blinka's pixels, and no stale ones."""

import io
import random
import struct
from unittest import mock

import pytest

from pocket_patience.virtual import bitmap_tools as tools
from pocket_patience.virtual.blinka import BusDisplay, bitmaptools, displayio, plane
from pocket_patience.virtual.layers import Bitmap, Group, Rectangle, TileGrid
from workbench import Workbench


@pytest.fixture
def bench(tmp_path):
    with Workbench(tmp_path, "pyportal") as bench:
        bench.board.display.root_group = Group()
        yield bench


def scribble(chance, width, height, bits):
    bitmap = Bitmap(width, height, 1 << bits)
    for at in range(width * height):
        plane(bitmap)[at] = chance.getrandbits(bits)
    bitmap._finish_refresh()
    return bitmap


def blinkas_copy(bitmap):
    copy = displayio.Bitmap(bitmap.width, bitmap.height, 1 << bitmap.bits_per_value)
    for at, value in enumerate(values(bitmap)):
        copy[at] = value
    copy._finish_refresh()
    return copy


def values(bitmap):
    return [bitmap[at] for at in range(bitmap.width * bitmap.height)]


def colourful(chance, count):
    palette = displayio.Palette(count)
    for index in range(count):
        palette[index] = chance.getrandbits(24)
        if chance.random() < 0.25:
            palette.make_transparent(index)
    return palette


def bmp(chance, width, height, bits):
    colours = b"".join(chance.randbytes(3) + b"\0" for _ in range(1 << bits))
    rows = chance.randbytes((width * bits + 31) // 32 * 4 * height)
    head = struct.pack("<2s8xI3iHH24x", b"BM", 54 + len(colours), 40, width, height, 1, bits)
    return displayio.OnDiskBitmap(io.BytesIO(head + colours + rows + bytes(138)))


def region(chance, bitmap):
    x1, x2 = sorted(chance.choices(range(bitmap.width + 1), k=2))
    y1, y2 = sorted(chance.choices(range(bitmap.height + 1), k=2))
    return {"x1": x1, "y1": y1, "x2": x2, "y2": y2}


@pytest.mark.parametrize("bits", [1, 2, 4, 8, 16])
def test_bitmaptools_give_blinkas_pixels_and_dirty_areas(bits):
    chance = random.Random(bits)
    for _ in range(150):
        ours = scribble(chance, chance.randint(1, 70), chance.randint(1, 5), bits)
        theirs = blinkas_copy(ours)
        fewer = chance.choice([depth for depth in (1, 2, 4, 8) if depth <= bits])

        def agree(ours=ours, theirs=theirs):
            assert values(ours) == values(theirs)
            assert ours._dirty_area == theirs._dirty_area

        fill = region(chance, ours) | {"value": chance.getrandbits(bits)}
        tools.fill_region(ours, **fill)
        bitmaptools.fill_region(theirs, **fill)
        agree()

        source = chance.choice([ours, scribble(chance, chance.randint(1, 70), 4, fewer)])
        options = region(chance, source) | {
            "x": chance.randint(0, ours.width),
            "y": chance.randint(0, ours.height),
            "skip_source_index": chance.choice([None, 0, 1, 3, 9]),
            "skip_dest_index": chance.choice([None, 0, 1, 2]),
        }
        bitmaptools.blit(theirs, blinkas_copy(source), **options)
        tools.blit(ours, source, **options)
        agree()

        data = chance.randbytes(400)
        layout = fewer, chance.choice([1, 2, 4]), *(chance.random() < 0.4 for _ in range(3))
        files = io.BytesIO(data), io.BytesIO(data)
        tools.readinto(ours, files[0], *layout)
        bitmaptools.readinto(theirs, files[1], *layout)
        agree()
        assert files[0].tell() == files[1].tell()


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda b: b[8, 0], IndexError),
        (lambda b: b[32], IndexError),
        (lambda b: b.__setitem__((0, -1), 1), IndexError),
        (lambda b: b.__setitem__((0, 0), 7), ValueError),
        (lambda b: b.fill(4), ValueError),
        (lambda b: b[0.5, 0], TypeError),
        (lambda b: tools.fill_region(b, 0, 0, 9, 1, 1), ValueError),
        (lambda b: tools.fill_region(b, 3, 0, 2, 1, 1), ValueError),
        (lambda b: tools.fill_region(b, 0, 0, 1, 1, 4), ValueError),
        (lambda b: tools.blit(b, b, -1, 0), ValueError),
        (lambda b: tools.blit(b, b, 0, 5), ValueError),
        (lambda b: tools.blit(b, b, 0, 0, x2=9), ValueError),
        (lambda b: tools.blit(b, Bitmap(1, 1, 16), 0, 0), ValueError),
        (lambda b: tools.readinto(b, io.BytesIO(bytes(7)), 2), EOFError),
        (lambda b: Group()[0:1], NotImplementedError),
        (lambda b: setattr(Group(), "card", 1), AttributeError),
        (lambda b: Group(x=1.5), TypeError),
        (lambda b: TileGrid(b, pixel_shader=None, y=0.5), TypeError),
        (lambda b: TileGrid(b, pixel_shader=None, tile_width=3), ValueError),
        (lambda b: TileGrid(b, pixel_shader=None).__setitem__(0, 1), ValueError),
    ],
)
def test_it_raises_where_a_board_does(mistake, error):
    with pytest.raises(error):
        mistake(Bitmap(8, 4, 4))


def test_a_layer_has_one_parent():
    shape = Rectangle(pixel_shader=displayio.Palette(1), width=1, height=1)
    for layer in (Group(), TileGrid(Bitmap(1, 1, 2), pixel_shader=None), shape):
        Group().append(layer)
        with pytest.raises(ValueError, match="already in a group"):
            Group().append(layer)


def drawn_afresh(bench):
    display = bench.board.display
    root, display.root_group = display.root_group, None
    display.root_group = root
    display.refresh()
    return bench.panel.rgb()


@pytest.mark.parametrize("rotation", [90, 270, 0])
def test_fast_composing_gives_blinkas_pixels(bench, rotation):
    chance = random.Random(rotation)
    display = bench.board.display
    display.rotation = rotation
    for bits, scale in (1, 1), (2, 3), (4, 2), (2, 1), (8, 1):
        size = chance.randint(90, 130), chance.randint(90, 130)
        for bitmap in scribble(chance, *size, bits), bmp(chance, *size, bits):
            grid = TileGrid(bitmap, pixel_shader=colourful(chance, 1 << bits))
            grid.flip_x, grid.flip_y = chance.random() < 0.5, chance.random() < 0.5
            group = Group(scale=scale, x=chance.randint(-20, 150), y=chance.randint(-20, 150))
            group.append(grid)
            display.root_group.append(group)
    with mock.patch.object(display, "draw", side_effect=AssertionError("left to Blinka")):
        fast = drawn_afresh(bench)
    with mock.patch.object(type(display), "compose", BusDisplay.compose):
        assert drawn_afresh(bench) == fast


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_so_it_does_for_any_part_of_tiles_and_shapes(bench, rotation):
    chance = random.Random(rotation)
    display = bench.board.display
    display.rotation = rotation
    for _ in range(30):
        display.root_group = root = Group(x=100, y=140)
        for bits in chance.choices([1, 2, 4, 8], k=3):
            width, height = chance.randint(1, 9), chance.randint(1, 9)
            grid = TileGrid(
                chance.choice([scribble, bmp])(chance, 3 * width, 2 * height, bits),
                pixel_shader=colourful(chance, 1 << bits),
                width=3,
                height=2,
                tile_width=width,
                tile_height=height,
            )
            for at in range(6):
                grid[at] = chance.randrange(6)
            grid.flip_x, grid.flip_y, grid.transpose_xy = (chance.random() < 0.5 for _ in range(3))
            root.append(Group(scale=chance.randint(1, 3), x=chance.randint(-9, 9)))
            root[-1].append(grid)
        shape = Rectangle(pixel_shader=colourful(chance, 1), width=9, height=5)
        root.insert(chance.randint(0, 3), shape)
        chance.choice(list(root)).hidden = chance.random() < 0.3
        covered = grid._current_area
        for _ in range(5):
            x, y = covered.x1 + chance.randint(-9, 9), covered.y1 + chance.randint(-9, 9)
            area = x, y, chance.randint(1, 30), chance.randint(1, 30)
            assert bytes(display.compose(area)) == BusDisplay.compose(display, area)


def test_a_refresh_sends_only_what_changed(bench):
    display, panel = bench.board.display, bench.panel
    picture, palette = Bitmap(240, 320, 2), displayio.Palette(2)
    palette[1] = 0x0882F7
    display.root_group.append(TileGrid(picture, pixel_shader=palette))
    sent = []
    for paint in (False, False, True, False):
        if paint:
            tools.fill_region(picture, 10, 20, 13, 22, 1)
        before = panel.bus_bytes
        display.refresh()
        sent.append(panel.bus_bytes - before)
    commands = 11
    assert sent == [2 * 240 * 320 + commands, 0, 2 * 6 + commands, 0]
    assert [bench.colour_at(x, 21) for x in (9, 10, 12, 13)] == [0, 0x0882F7, 0x0882F7, 0]


@pytest.mark.parametrize(("emptied", "left"), [(False, 0xFFFFFF), (True, 0)])
def test_a_shape_stays_on_the_panel_if_it_leaves_inside_its_group(bench, emptied, left):
    display, group, palette = bench.board.display, Group(), displayio.Palette(1)
    palette[0] = 0xFFFFFF
    group.append(Rectangle(pixel_shader=palette, width=9, height=5))
    display.root_group.append(group)
    display.refresh()
    if emptied:
        group.pop()
    display.root_group.remove(group)
    display.refresh()
    assert bench.colour_at(2, 2) == left


@pytest.mark.parametrize("seed", range(4))
def test_no_change_leaves_stale_pixels(bench, seed):
    chance = random.Random(seed)
    root = bench.board.display.root_group
    palettes = [colourful(chance, 4) for _ in range(2)]
    bitmaps = [scribble(chance, 12, 8, 2) for _ in range(3)]
    groups = [Group(), Group(scale=2)]
    grids = [TileGrid(bitmap, pixel_shader=chance.choice(palettes)) for bitmap in bitmaps * 2]
    shapes = [Rectangle(pixel_shader=palette, width=9, height=5) for palette in palettes]
    parents = {}

    def change():
        layer, action = chance.choice(groups + grids + shapes), chance.randrange(7)
        if action < 2 and id(layer) in parents:
            parents.pop(id(layer)).remove(layer)
        elif action < 3 and id(layer) not in parents:
            parent = parents[id(layer)] = chance.choice(
                [root] if layer not in grids else groups + [root]
            )
            parent.insert(chance.randint(0, len(parent)), layer)
        elif action == 3:
            layer.hidden = chance.random() < 0.4
        elif action == 4:
            layer.x, layer.y = chance.randint(-5, 40), chance.randint(-5, 40)
        elif action == 5:
            chance.choice(bitmaps)[chance.randrange(96)] = chance.randrange(4)
        elif action == 6:
            chance.choice(palettes)[chance.randrange(4)] = chance.getrandbits(24)

    for _ in range(40):
        for _ in range(4):
            for _ in range(chance.randint(1, 5)):
                change()
            bench.board.display.refresh()
        assert bench.panel.rgb() == drawn_afresh(bench)
