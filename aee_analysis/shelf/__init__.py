"""The shelf: a folder of the user's own files, which the workbench and the commands share."""
