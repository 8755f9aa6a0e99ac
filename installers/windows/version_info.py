"""The name and version that Explorer, Task Manager and "Open with" show for each program."""

from PyInstaller.utils.win32 import versioninfo as resource

from installers.product import NAME, VERSION

_BRITISH_ENGLISH = 0x0809
_UNICODE = 0x04B0


def version_info(program: str) -> object:
    """The version resource of one program, as PyInstaller takes it."""
    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    table = resource.StringTable(
        f"{_BRITISH_ENGLISH:04X}{_UNICODE:04X}", [resource.StringStruct(*text) for text in texts.items()]
    )
    translation = resource.VarStruct("Translation", [_BRITISH_ENGLISH, _UNICODE])
    return resource.VSVersionInfo(
        ffi=resource.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[resource.StringFileInfo([table]), resource.VarFileInfo([translation])],
    )
