"""The app without its server, which AppTest cannot run."""

from playground.app import main

main()
