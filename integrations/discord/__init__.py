"""The Discord bot. It needs the extra `fracas[discord]`."""
