@echo off
rem Starts netverdict from an unpacked archive. JAVA_HOME picks the JVM; JAVA_OPTS adds options.
setlocal
set "NETVERDICT_HOME=%~dp0.."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if not exist "%NETVERDICT_HOME%\lib\netverdict.jar" (
  echo netverdict: run "mvn package" and unpack the archive in app\target. 1>&2
  exit /b 2
)
set "COLLECTOR=-XX:+UseSerialGC"
if "%~1"=="run" set "COLLECTOR=-XX:+UseG1GC -XX:MaxGCPauseMillis=40"
"%JAVA%" %COLLECTOR% --enable-native-access=ALL-UNNAMED -Dfile.encoding=UTF-8 %JAVA_OPTS% %NETVERDICT_JAVA_OPTS% "-Dnetverdict.home=%NETVERDICT_HOME%" -cp "%NETVERDICT_HOME%\lib\*" org.netverdict.app.Main %*
exit /b %ERRORLEVEL%
