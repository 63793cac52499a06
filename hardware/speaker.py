"""A PyPortal's own speaker: one cycle of a square wave, looped through the DAC."""

from array import array

import audiocore
import audioio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.piezo import Voice


def voice(pin: object) -> "Voice":
    """The pitch is set by the sample rate."""
    output = audioio.AudioOut(pin)
    cycle = array("H", [0] * 8)
    sample = audiocore.RawSample(cycle)

    def sound(hz: int, level: int) -> None:
        output.stop()
        if level:
            for at in range(8):
                cycle[at] = 32767 + level if at < 4 else 32768 - level
            sample.sample_rate = hz * 8
            output.play(sample, loop=True)

    return sound
