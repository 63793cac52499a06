"""Runs at each reset, before USB starts: gives the drive to the game or to the computer."""

import supervisor

try:
    supervisor.runtime.ble_workflow = False  # it takes an ESP32's heap; only boot.py can stop it
except NotImplementedError:  # no Bluetooth
    pass

for name in ("usb_hid", "usb_midi"):  # it is no keyboard or instrument, and they take heap too
    try:
        __import__(name).disable()
    except ImportError:  # this firmware is without it
        pass

try:
    from hardware.handover import hand_over_drive

    hand_over_drive()
except KeyboardInterrupt:  # its traceback would be written to boot_out.txt
    pass
