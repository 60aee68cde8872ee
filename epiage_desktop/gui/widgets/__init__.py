"""The parts from which pages and dialogs are built. None of them reads text as markup."""
