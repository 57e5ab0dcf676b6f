"""One module per command. Each imports the API only when it runs, so that --help is instant."""
