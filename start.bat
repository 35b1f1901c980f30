@echo off
rem Double-click this on Windows to start Bloodied.
setlocal
set "python=py"
py -c pass 2>nul
if errorlevel 1 set "python=python"
%python% -c pass 2>nul
if errorlevel 1 (
    echo Bloodied needs Python. Install it from https://www.python.org/downloads/, and try again.
    pause
    exit /b 1
)
%python% "%~dp0start.py" %*
if errorlevel 1 (
    pause
    exit /b 1
)
