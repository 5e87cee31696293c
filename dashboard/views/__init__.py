"""One module for each page or group of pages. Every view finds its record through `common.find`."""
