; The Windows installer. It is for one user, so it needs no administrator.
; makensis -DVERSION=4.0.0 -DBUNDLE=FOLDER -DICON=FILE -DOUT=FILE installer.nsi

Target amd64-unicode
!include MUI2.nsh

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\AmberSheet"
!define HOME "$LOCALAPPDATA\Programs\Amber Sheet"
!define KIND "AmberSheet.File"
!define PROGRAM "$INSTDIR\Amber Sheet.exe"
; Windows has this folder on every user's PATH, so the PATH itself need not be edited.
!define ON_PATH "$LOCALAPPDATA\Microsoft\WindowsApps"

Name "Amber Sheet"
OutFile "${OUT}"
RequestExecutionLevel user
InstallDir "${HOME}"
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Amber Sheet ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Amber Sheet for you alone, and needs no administrator.$\r$\n$\r$\nAn earlier version is replaced. Your files and backups stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Amber Sheet will be removed. Your files, backups and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Amber Sheet is open. Save your work and close it, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; Only what was installed, and only in our own folder, whatever /D says or wherever the uninstaller has been moved.
!macro RemoveProgram
  StrCpy $INSTDIR "${HOME}"
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\amber-sheet.exe"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\amber-sheet.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}/*"
  File "/oname=Licences.txt" "${BUNDLE}/_internal/amber_sheet/resources/licences.txt"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Amber Sheet.lnk" "${PROGRAM}"

  ; The variable, and not the path, since a script cannot hold every letter of a user's name.
  CreateDirectory "${ON_PATH}"
  FileOpen $0 "${ON_PATH}\amber-sheet.cmd" w
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\Amber Sheet\amber-sheet.exe" %*$\r$\n'
  FileClose $0

  WriteRegStr HKCU "Software\Classes\.amber" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "Amber Sheet file"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Amber Sheet"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon '"${PROGRAM}"'
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Licences.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Amber Sheet.lnk"
  Delete "${ON_PATH}\amber-sheet.cmd"
  ReadRegStr $0 HKCU "Software\Classes\.amber" ""
  StrCmp $0 "${KIND}" 0 +2
    DeleteRegValue HKCU "Software\Classes\.amber" ""
  DeleteRegKey /ifempty HKCU "Software\Classes\.amber"
  DeleteRegKey HKCU "Software\Classes\${KIND}"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro TellExplorer
SectionEnd
