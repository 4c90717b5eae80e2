"""The pages a DM reads between games."""
