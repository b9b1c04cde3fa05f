@echo off
rem Double-click this on Windows. Without Python, `python` is only a link to the Store, so `py` comes first.
rem `py -3` is the newest Python. If the libraries are not made for it, play.py tries the others that are installed.
where py >nul 2>nul
if errorlevel 1 (python "%~dp0play.py" %*) else (py -3 "%~dp0play.py" %*)
if errorlevel 1 pause
