# Rows of a transposed table.
import torch

x = torch.rand(512, 20000).t()
rows = torch.randint(20000, (16000,))
out = torch.zeros(16000, 512)
torch.index_select(x, 0, rows, out=out)
