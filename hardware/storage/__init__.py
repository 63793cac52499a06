"""Named records that survive a power cut. `store.Store` is the contract."""
