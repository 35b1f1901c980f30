@echo off
rem Double-click this on Windows to start Bloodied, and let phones on your network join.
call "%~dp0start.bat" serve --lan %*
