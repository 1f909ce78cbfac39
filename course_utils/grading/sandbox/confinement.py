"""Restrict a worker inside the sandbox, before it runs any of a student's code."""

import ctypes
import errno
import os
import platform
import struct
lazy import resource

NOBODY_ID = 65534
MAX_FILE_BYTES = 10_000_000
MAX_OPEN_FILES = 64

_PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 4, 22, 38
_SECCOMP_MODE_FILTER = 2
_CLONE_THREAD = 0x10000
_CLONE3 = 435
# By machine: its AUDIT_ARCH value, the number of clone, and the numbers of the forbidden calls:
# shmget, semget, msgget, mq_open and add_key, whose objects outlive a process, then fork and vfork.
_SYSTEM_CALLS = {
    "x86_64": (0xC000003E, 56, [29, 64, 68, 240, 248, 57, 58]),
    "aarch64": (0xC00000B7, 220, [194, 190, 186, 180, 217]),
}


def forbid_tracing() -> None:
    """Stop other processes of the same user from reading or writing this one's memory."""
    _call_prctl(_PR_SET_DUMPABLE, 0)


def drop_root() -> None:
    """Become the user nobody, if this process is root."""
    if os.getuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY_ID)
        os.setuid(NOBODY_ID)


def confine_process() -> None:
    """Limit files, and forbid new processes and IPC objects. Threads stay allowed."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # An in-memory file escapes the address-space limit, so files are few and small.
    resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_OPEN_FILES, MAX_OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
    if platform.machine() not in _SYSTEM_CALLS:
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))  # this forbids threads as well
        return
    program = _assemble_filter(*_SYSTEM_CALLS[platform.machine()])
    buffer = ctypes.create_string_buffer(program)
    header = ctypes.create_string_buffer(
        struct.pack("HP", len(program) // 8, ctypes.addressof(buffer))
    )
    _call_prctl(_PR_SET_NO_NEW_PRIVS, 1)
    _call_prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(header))


def _assemble_filter(architecture: int, clone_number: int, forbidden_numbers: list[int]) -> bytes:
    """Return a seccomp BPF program that denies `forbidden_numbers`, and clone of a process."""
    load, jump_equal, jump_at_least, jump_bit_set, return_ = 0x20, 0x15, 0x35, 0x45, 0x06
    allow = (return_, 0, 0, 0x7FFF0000)
    deny = (return_, 0, 0, 0x50000 | errno.EPERM)
    unsupported = (return_, 0, 0, 0x50000 | errno.ENOSYS)
    # Each instruction is (opcode, instructions skipped if true, skipped if false, operand).
    instructions = [(load, 0, 0, 4), (jump_equal, 1, 0, architecture), deny]
    instructions += [(load, 0, 0, 0), (jump_at_least, 0, 1, 0x40000000), deny]  # the x32 ABI
    # A filter cannot read clone3's flags; on ENOSYS the C library falls back to clone.
    instructions += [(jump_equal, 0, 1, _CLONE3), unsupported]
    for number in forbidden_numbers:
        instructions += [(jump_equal, 0, 1, number), deny]
    instructions += [(jump_equal, 1, 0, clone_number), allow]
    instructions += [(load, 0, 0, 16), (jump_bit_set, 0, 1, _CLONE_THREAD), allow, deny]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in instructions)


def _call_prctl(option: int, first: int, second: int = 0) -> None:
    arguments = map(ctypes.c_ulong, (first, second, 0, 0))
    if ctypes.CDLL(None, use_errno=True).prctl(option, *arguments):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")
