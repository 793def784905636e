"""Phones and a TV. docs/api.md has the routes, the limits and the reasons.

    daemon                               its own process
    link -> channel -- Unix socket --> server -> box, handler, pages, api, history
         -> channel -- Unix socket --> hotspot -> NetworkManager

The daemon imports only `link`, `channel`, `door` and `wire`, and only once phones are opened.
"""
