"""A NetworkManager with a few networks in reach. tests/emulated/wifi.sh runs the same moves against the real one."""

from itertools import count

from dicewise.device.wifi.messages import Wish
from dicewise.device.wifi.moving import carry_out


class Manager:
    def __init__(self, in_reach, *, known=()):
        self.networks = dict(in_reach)  # Each name's password.
        self.kept, self._on, self._paths = {}, None, map("/{}".format, count(1))
        for name in known:
            carry_out(Wish("join", name, self.networks[name]), self)

    def __call__(self, wish):
        return carry_out(wish, self)

    def profiles(self):
        return dict(self.kept)

    def password(self, path):
        return _password(self.kept[path])

    def add(self, profile):
        self.kept[path := next(self._paths)] = profile
        return path

    def keep(self, path):
        self.kept[path] = self._trying

    def delete(self, path):
        del self.kept[path]

    def current(self):
        return self._on if self._on and self._works(self.kept[self._on]) else None

    def in_reach(self):
        return [] if self._on in self.kept and _is_own(self.kept[self._on]) else [*map(str.encode, self.networks)]

    def go_to(self, path, seconds):
        self._on = path if self._works(self.kept[path]) else None
        return self._on

    def try_out(self, profile, seconds):
        self._trying, self._on = profile, next(self._paths) if self._works(profile) else None
        return self._on

    def let_it_choose(self, seconds):
        self._on = next((path for path, each in self.kept.items() if not _is_own(each) and self._works(each)), None)
        return self._on

    def _works(self, profile):
        return _is_own(profile) or self.networks.get(profile["802-11-wireless"]["ssid"][1].decode()) == _password(
            profile
        )


def _is_own(profile):
    return "mode" in profile["802-11-wireless"]


def _password(profile):
    return profile.get("802-11-wireless-security", {}).get("psk", ("s", ""))[1]
