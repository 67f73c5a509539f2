"""Read and write tables as text files and workbooks."""
