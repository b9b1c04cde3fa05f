"""Runs inside wifi.sh's virtual machine. Its three radios are the box's, a house's and a phone's."""

import json
import subprocess
import zipfile
from pathlib import Path

from at_the_box import Keyboard, check, details, finish, run, says, soon

HOUSE, PASSWORD, WRONG = 'Zoë’s $(reboot) "net"; \\', "correct horse: 'one'", "a wrong password"
BOX = "http://10.42.0.1:8000"


def within(place, *command):
    return "ip", "netns", "exec", place, *command


def switch_the_house_on():
    settings = f"interface=wlan1\nchannel=6\nssid2={HOUSE.encode().hex()}\nwpa=2\nrsn_pairwise=CCMP\n"
    Path("/run/house.conf").write_text(f"{settings}wpa_passphrase={PASSWORD}\n")
    return subprocess.Popen(within("house", "hostapd", "/run/house.conf"), stdout=subprocess.DEVNULL)


def phone_joins(name, password):
    Path("/run/phone.conf").write_text(f'network={{\nssid="{name}"\npsk="{password}"\n}}\n')
    Path("/root/lease").write_text("#!/bin/sh\n[ $1 != bound ] || ip address replace $ip/24 dev $interface\n")
    Path("/root/lease").chmod(0o755)
    run(*within("phone", "wpa_supplicant", "-B", "-i", "wlan2", "-c", "/run/phone.conf", "-f", "/dev/null"))
    run(*within("phone", "busybox", "udhcpc", "-i", "wlan2", "-q", "-n", "-t", "40", "-s", "/root/lease"))


def phone(path, form=None):
    """The reply's status and text."""
    body = form if isinstance(form, str) else json.dumps(form)
    curl = ["curl", "-s", "-m", "20", "-b", "/run/cookies", "-c", "/run/cookies", "-w", "%{http_code}", BOX + path]
    reply = run(*within("phone", *curl, *["--data-binary", "@-"] * bool(form)), input=body)
    return int(reply[-3:]), reply[:-3]


def wifi():
    return json.loads(phone("/setup/wifi")[1])


def address():
    return run("ip", "-4", "-brief", "address", "show", "wlan0")


def kept():
    return "".join(path.read_text() for path in Path("/etc/NetworkManager/system-connections").iterdir())


keys = Keyboard()
run("modprobe", "mac80211_hwsim", "radios=3")
for place, radio in {"house": "phy1", "phone": "phy2"}.items():
    run("ip", "netns", "add", place)
    run("iw", "phy", radio, "set", "netns", "name", place)
run(*within("house", "ip", "address", "add", "192.0.2.1/24", "dev", "wlan1"))
house = switch_the_house_on()
run(*within("house", "dnsmasq", "--port=0", "--dhcp-range=192.0.2.50,192.0.2.50", "--dhcp-leasefile=/run/house.leases"))

soon("a new box with no Wi-Fi offers its own, by the numpad's key", says("Press * for its own Wi-Fi"), 900)
keys.press("KPASTERISK")
soon("it asks first", says("Shall it make its own"))
keys.press("KPENTER")
soon("it shows a name, a password and a QR code", lambda: says("with this password")() and details()["qr"])
own = details()
phone_joins(own["wifi"], own["password"])
keys.press("KPENTER")
soon("it then shows its address there", says("10.42.0.1:8000"))
check("a phone that is not paired cannot move it", phone("/setup/wifi", {"name": "x", "password": ""})[0] == 403)
check("a phone on it pairs", phone("/pair", details()["code"])[0] < 300)
soon("the phone is offered the Wi-Fi that the box had heard", lambda: HOUSE in wifi()["in_reach"])

for name, password, why in [(HOUSE, WRONG, "Check the password"), ("Nowhere", PASSWORD, "could not find")]:
    check(
        "the phone gives it a Wi-Fi that will fail",
        phone("/setup/wifi", {"name": name, "password": password})[0] == 204,
    )
    soon(
        f"its own comes back, and says: {why}", lambda why=why: why in (now := wifi())["trouble"] and now["on"] == "own"
    )
    check("nothing of the try is kept", password not in kept())

phone("/setup/wifi", {"name": HOUSE, "password": PASSWORD})
soon("with the right password it joins the house's Wi-Fi", lambda: "192.0.2.50" in address())
soon("and keeps it", lambda: PASSWORD in kept())
check("the house reaches the game", "Dicewise" in run(*within("house", "curl", "-s", "http://192.0.2.50:8000/")))
check("the radio saves no power", "off" in run("iw", "dev", "wlan0", "get", "power_save"))

keys.press("KPENTER")
keys.choose("Wi-Fi")
soon("the menu names the Wi-Fi, as text", says(HOUSE))
keys.press("KPASTERISK")
soon("from the menu it makes its own again, with the same password", lambda: says("with this")() and details() == own)
keys.press("KPASTERISK")
soon("and goes back to the house's", lambda: says(HOUSE)() and "192.0.2.50" in address())

house.terminate()
soon("the house's Wi-Fi has gone", lambda: "192.0.2.50" not in address())
run("systemctl", "restart", "dicewise")
soon("at its next start the box offers its own, unasked", says("Shall it make its own"))
keys.press("KPENTER")
soon("it makes it", says("with this password"))
keys.press("KPASTERISK")
soon(
    "with no known Wi-Fi to go back to, its own comes back",
    lambda: "is in reach" in details()["say"] and details()["qr"],
)
soon("the phone finds the box there", lambda: wifi()["on"] == "own")

stranger = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "test", "-w", "/run/dicewise-wifi.socket"]
check("no other user can reach the helper", subprocess.run(stranger).returncode == 1)
run("curl", "-sf", "-o", "/root/page.zip", "http://127.0.0.1:8000/setup/report")
run("dicewise", "doctor", "--quick", "--report", "/root/report.zip", check=False)
run("dicewise", "backup", "-o", "/root/backup.zip")
written = [run("journalctl", "--all").encode(), *(p.read_bytes() for p in Path("/var/lib/dicewise").rglob("*.*"))]
for name in ("page", "report", "backup"):
    with zipfile.ZipFile(f"/root/{name}.zip") as archive:
        written += map(archive.read, archive.namelist())
secrets = [secret.encode() for secret in (PASSWORD, WRONG, own["password"])]
check("no log, report, backup or stored file has a password", not any(s in text for s in secrets for text in written))
finish()
