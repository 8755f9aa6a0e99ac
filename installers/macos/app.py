"""What PyInstaller needs to know to make the .app."""

import os
from pathlib import Path

from installers.product import FILE_TYPES, NAME, SLUG, VERSION

FOLDER_NAME = f"{NAME}.app"
IDENTIFIER = f"app.{SLUG}"
ENTITLEMENTS = Path(__file__).with_name("entitlements.plist")


def signing_identity() -> str | None:
    """A "Developer ID Application" identity in the keychain. Without one the app is signed ad hoc."""
    return os.environ.get("MACOS_SIGNING_IDENTITY") or None


def signing_options() -> dict[str, str]:
    """PyInstaller's options for signing with that identity, or none without one."""
    identity = signing_identity()
    return {"codesign_identity": identity, "entitlements_file": str(ENTITLEMENTS)} if identity else {}


def info_plist() -> dict[str, object]:
    """What the app's Info.plist says: its name, the oldest macOS, and the files that it opens."""
    identifiers = {f"{IDENTIFIER}.{file_type.kind}": file_type for file_type in FILE_TYPES}
    return {
        "CFBundleName": NAME,
        "CFBundleDisplayName": NAME,
        "CFBundleVersion": VERSION,
        # Said outright: PyInstaller would otherwise take these two from the console program.
        "CFBundleExecutable": SLUG,
        "LSBackgroundOnly": False,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": "13.0",
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": file_type.description,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [identifier],
            }
            for identifier, file_type in identifiers.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": identifier,
                "UTTypeDescription": file_type.description,
                "UTTypeConformsTo": ["public.json"],
                "UTTypeIconFile": "icon.icns",
                "UTTypeTagSpecification": {
                    "public.filename-extension": [file_type.extension],
                    "public.mime-type": [file_type.mime_type],
                },
            }
            for identifier, file_type in identifiers.items()
        ],
    }
