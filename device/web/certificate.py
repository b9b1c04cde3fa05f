"""The box's own certificate, without which a phone's browser gives a page no live camera.

A phone that has accepted it warns again if it changes. So it is kept, whatever the address becomes, until it runs out.
"""

import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from dicewise.device.files import write_whole

FILE = "private/certificate.pem"  # With its key.
_LIFE = timedelta(days=820)  # iOS allows 825.
_EARLIER = timedelta(days=2)  # For a phone whose clock is behind.
# Backup programs that honour this tag leave the folder out. Its first line is fixed by the tag's standard.
_NO_BACKUP = "Signature: 8a477f597d28d172789f06886806bc55\n# Dicewise makes a new key if this one is lost.\n"


def server_context(data: Path, hosts: Sequence[str], now: datetime) -> ssl.SSLContext:
    """With the stored certificate, or else a new one for these names and addresses. Raises `OSError`."""
    path, context = data / FILE, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError, ValueError):
        # One that is not valid yet stays: a Pi has no clock, and may have woken in the past.
        if now < x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc:
            context.load_cert_chain(path)
            return context
    _keep_private(path, _make(hosts, now))
    context.load_cert_chain(path)
    return context


def _keep_private(path: Path, pem: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.chmod(0o700)
    path.with_name("CACHEDIR.TAG").write_text(_NO_BACKUP, encoding="ascii")
    path.touch()
    path.chmod(0o600)
    write_whole(path, pem)


def _make(hosts: Sequence[str], now: datetime) -> bytes:
    """As iOS requires: SHA-2, the hosts among the alternative names, and a server's key usage."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Dicewise")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _EARLIER)
        .not_valid_after(now - _EARLIER + _LIFE)
        .add_extension(x509.SubjectAlternativeName([_named(host) for host in hosts if host.isascii()]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Even a phone that is told to trust it for good must not trust what its key might sign.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _named(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)
