"""What passes between a client and the service."""


def sent_to(page, path, lose=0):
    """The bodies posted to a path from now on. The first `lose` arrive, but their replies do not."""
    bodies = []

    def carry(route):
        bodies.append(route.request.post_data_json)
        response = route.fetch()
        if len(bodies) <= lose:
            route.abort()
        else:
            route.fulfill(response=response)

    page.route(f"**{path}", carry)
    return bodies


def played(table):
    """The events since the table was laid, oldest first."""
    events = table.get("/v1/events").json["events"][::-1]
    return events[1 + next(n for n, event in enumerate(events) if event["type"] == "add") :]
