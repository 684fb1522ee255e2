"""Warband files: fighters and their abilities."""
