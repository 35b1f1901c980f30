@echo off
rem Double-click this on Windows to start Bloodied.
setlocal
set "python=python"
py -c "" 2>nul && set "python=py"
%python% -c "" 2>nul || (
    echo Bloodied needs Python. Install it from https://www.python.org/downloads/, and try again.
    pause
    exit /b 1
)
%python% "%~dp0start.py" %*
if errorlevel 1 (
    pause
    exit /b 1
)
