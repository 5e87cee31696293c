"""One-time codes from an authenticator app, for those who turn them on."""

from base64 import b32encode

from django.contrib.auth.models import User
from django.db import transaction
from django_otp.plugins.otp_totp.models import TOTPDevice

from dashboard import audit
from extraction.errors import InputError


def device_of(user: User, confirmed: bool = True) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=user, confirmed=confirmed).first()


def begin(user: User) -> None:
    if not device_of(user):
        TOTPDevice.objects.filter(user=user).delete()
        TOTPDevice.objects.create(user=user, name="app", confirmed=False)


def written_key(device: TOTPDevice) -> str:
    return b32encode(device.bin_key).decode()


@transaction.atomic
def accepts(user: User, code: str, confirmed: bool = True) -> bool:
    """The lock keeps two requests from both using one code."""
    device = TOTPDevice.objects.select_for_update().filter(user=user, confirmed=confirmed).first()
    return bool(device and device.verify_token("".join(code.split())))


def switch(user: User, code: str, on: bool) -> None:
    if not accepts(user, code, confirmed=not on):
        raise InputError("That code is wrong or has been used. Wait for the next one, and check the phone's clock.")
    devices = TOTPDevice.objects.filter(user=user)
    if on:
        devices.update(confirmed=True)
    else:
        devices.delete()
    audit.record(None, user, "second factor on" if on else "second factor off")
