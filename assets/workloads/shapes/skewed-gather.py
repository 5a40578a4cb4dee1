# Reads that favour the start of a large table, as words do.
import torch

x = torch.rand(30000000)
index = (torch.rand(6000000, dtype=torch.float64) ** 6 * 30000000).long()
out = torch.zeros(6000000)
torch.gather(x, 0, index, out=out)
