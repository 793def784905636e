"""Phones and a TV. docs/api.md has the routes, the limits and the reasons.

    daemon                                its own process
    link  -> channel -- Unix socket --> server -> box, handler, pages, api, history
    radio -> channel -- Unix socket --> hotspot -> network_manager

The daemon imports nothing that needs tornado.
"""
