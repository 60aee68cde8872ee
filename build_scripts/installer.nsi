; The per-user Windows installer: no administrator rights. build.py defines VERSION, APP, BUILD and OUT.
; Debian's NSIS can make a 64-bit installer, which is all that a 64-bit Wine runs. NSIS for Windows cannot.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!include MUI2.nsh
!include LogicLib.nsh
!define NAME "EpiAge Desktop"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\EpiAge"
!define CLASSES "Software\Classes"
!define MUI_ICON "${BUILD}/epiage.ico"
!define MUI_UNICON "${BUILD}/epiage.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\EpiAge.exe"

Name "${NAME} ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\EpiAge"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro RefreshAssociations
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

; A running program cannot be opened for writing, and half of its files could not be replaced.
!macro StopIfRunning
    ${If} ${FileExists} "$INSTDIR\EpiAge.exe"
        ClearErrors
        FileOpen $0 "$INSTDIR\EpiAge.exe" a
        ${If} ${Errors}
            MessageBox MB_OK|MB_ICONEXCLAMATION "Close ${NAME}, then try again." /SD IDOK
            Abort
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

Section
    !insertmacro StopIfRunning
    ; An earlier version's libraries must not mix with these.
    ${If} ${FileExists} "$INSTDIR\EpiAge.exe"
        ExecWait '"$INSTDIR\Uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${APP}\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\EpiAge.exe"

    WriteRegStr HKCU "${CLASSES}\.epiage" "" "EpiAge.Workspace"
    WriteRegStr HKCU "${CLASSES}\EpiAge.Workspace" "" "EpiAge workspace"
    WriteRegStr HKCU "${CLASSES}\EpiAge.Workspace\DefaultIcon" "" "$INSTDIR\EpiAge.exe,0"
    WriteRegStr HKCU "${CLASSES}\EpiAge.Workspace\shell\open\command" "" '"$INSTDIR\EpiAge.exe" "%1"'
    !insertmacro RefreshAssociations

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\EpiAge.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro StopIfRunning
    !include "${BUILD}/remove.nsh"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegKey HKCU "${CLASSES}\.epiage"
    DeleteRegKey HKCU "${CLASSES}\EpiAge.Workspace"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro RefreshAssociations
SectionEnd
