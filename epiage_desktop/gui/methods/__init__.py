"""The lab's methods: approving, retiring, exporting and importing them."""
