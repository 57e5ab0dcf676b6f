"""The library of theories: one TOML file each, in a folder per corpus."""
