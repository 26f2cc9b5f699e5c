"""From a file to rows of numbers: readers, column encoding and the samples."""
