import os
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from dicewise.device.web.certificate import FILE, server_context

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def certificate(data, *hosts, days=0):
    server_context(data, hosts or ["box.local"], NOW + timedelta(days))
    return x509.load_pem_x509_certificate((data / FILE).read_bytes())


def test_it_is_as_ios_requires_and_can_sign_nothing(tmp_path):
    made = certificate(tmp_path, "box.local", "192.0.2.7", "büro.local")
    names, usage, limits = (
        made.extensions.get_extension_for_class(kind).value
        for kind in (x509.SubjectAlternativeName, x509.ExtendedKeyUsage, x509.BasicConstraints)
    )
    assert [name.value for name in names] == ["box.local", ip_address("192.0.2.7")]
    assert list(usage) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert (made.signature_hash_algorithm.name, limits.ca) == ("sha256", False)
    assert made.not_valid_before_utc < NOW < made.not_valid_after_utc <= made.not_valid_before_utc + timedelta(825)


def test_it_outlasts_a_new_address_and_a_clock_that_is_behind_but_not_its_end(tmp_path):
    first = certificate(tmp_path, "192.0.2.7")
    assert certificate(tmp_path, "192.0.2.8", days=800) == certificate(tmp_path, days=-4000) == first
    assert certificate(tmp_path, days=820).not_valid_after_utc > NOW + timedelta(1600)


@pytest.mark.parametrize("kept", [0, 200, -100], ids=["empty", "half a certificate", "half a key"])
def test_a_damaged_one_is_replaced_and_only_its_user_can_read_the_key(tmp_path, kept):
    first, path = certificate(tmp_path), tmp_path / FILE
    path.write_bytes(path.read_bytes()[:kept])
    path.chmod(0o644)
    assert certificate(tmp_path) != first
    assert os.name == "nt" or [each.stat().st_mode & 0o777 for each in (path, path.parent)] == [0o600, 0o700]
    assert path.with_name("CACHEDIR.TAG").read_text().startswith("Signature: 8a477f597d28d172789f06886806bc55")
