"""Every page but the editor's and the playtests'. Each file lists its own routes."""
