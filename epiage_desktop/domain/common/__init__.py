"""What every other room uses: the record, errors, names, messages and progress."""
