; The Windows installer. build_installer.py defines VERSION, FILES and INSTALLER.
; It installs for one user, and never touches the club, which is in that user's "Seven Marks" folder.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
Name "Seven Marks"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Seven Marks"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\SevenMarks"
!define MENU "$SMPROGRAMS\Seven Marks"
!define ICON "$INSTDIR\sevenmarks.ico"
!define PYTHONW "$INSTDIR\python\pythonw.exe"
!define LAUNCH "-m league.cli launch"

!define MUI_ICON "${FILES}/sevenmarks.ico"
!define MUI_UNICON "${FILES}/sevenmarks.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Seven Marks ${VERSION}. It needs no internet.$\n$\nIf you have a club on this computer, it is kept."
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${LAUNCH}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your club and its backups stay in $PROFILE\Seven Marks."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilQuit program
  ${DoWhile} ${FileExists} "$INSTDIR\python\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\python\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Seven Marks is running. Choose Quit in its window, then Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Whole folders go, so that no module or migration of an older release is left to be loaded.
!macro RemoveProgram
  !insertmacro WaitUntilQuit pythonw.exe
  !insertmacro WaitUntilQuit python.exe
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licenses"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Seven Marks needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$PROFILE" ; Where the icons start.
  CreateDirectory "${MENU}"
  CreateShortcut "$DESKTOP\Seven Marks.lnk" "${PYTHONW}" "${LAUNCH}" "${ICON}"
  CreateShortcut "${MENU}\Seven Marks.lnk" "${PYTHONW}" "${LAUNCH}" "${ICON}"
  CreateShortcut "${MENU}\Command prompt for sevenmarks.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=$INSTDIR;%PATH%"'
  CreateShortcut "${MENU}\Licenses.lnk" "$INSTDIR\licenses"

  WriteRegStr HKCU "${LISTING}" DisplayName "Seven Marks"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${ICON}"
  Delete "$INSTDIR\sevenmarks.cmd"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$DESKTOP\Seven Marks.lnk"
  RMDir /r "${MENU}"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
