"""A slow network, as a test can steer it."""


class SlowNetwork:
    """While `holding`, Streamlit's replies wait in `replies` until they are delivered."""

    def __init__(self):
        self.replies, self.holding = [], False

    def connect(self, page):
        def route(browser):
            server = browser.connect_to_server()
            server.on_message(lambda reply: self.replies.append(reply) if self.holding else browser.send(reply))
            self.browser = browser

        page.route_web_socket("**/_stcore/stream", route)

    def deliver(self, count):
        for _ in range(count):
            self.browser.send(self.replies.pop(0))

    def recover(self):
        while self.replies:
            self.deliver(1)
        self.holding = False
