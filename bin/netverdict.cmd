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
set "RELEASE=0"
for /f "tokens=4 delims=.+- " %%v in ('"%JAVA%" -fullversion 2^>^&1') do set "RELEASE=%%~v"
set "RELEASE=%RELEASE:"=%"
if %RELEASE% LSS 25 (
  echo netverdict: Java 25 or later is needed; install it or point JAVA_HOME at it. 1>&2
  exit /b 2
)
set "COLLECTOR=-XX:+UseSerialGC"
if "%~1"=="run" set "COLLECTOR=-XX:+UseG1GC -XX:MaxGCPauseMillis=40 -XX:+ExitOnOutOfMemoryError"
"%JAVA%" %COLLECTOR% --enable-native-access=ALL-UNNAMED -XX:+UseCompactObjectHeaders %JAVA_OPTS% %NETVERDICT_JAVA_OPTS% "-Dnetverdict.home=%NETVERDICT_HOME%" -cp "%NETVERDICT_HOME%\lib\*" org.netverdict.app.Main %*
exit /b %ERRORLEVEL%
