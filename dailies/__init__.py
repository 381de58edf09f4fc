"""The daily: one contest for each variant and UTC date, which anyone may enter."""
