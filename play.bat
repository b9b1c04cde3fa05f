@echo off
rem Double-click this on Windows. Without Python, `python` is only a link to the Store, so `py` comes first.
where py >nul 2>nul
if errorlevel 1 (python "%~dp0play.py" %*) else (py -3 "%~dp0play.py" %*)
if errorlevel 1 pause
