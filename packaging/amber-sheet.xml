<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-amber-sheet">
    <comment>Amber Sheet file</comment>
    <sub-class-of type="application/json"/>
    <icon name="amber-sheet"/>
    <glob pattern="*.amber"/>
  </mime-type>
</mime-info>
