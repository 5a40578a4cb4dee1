# A weighted histogram with a few heavy bins and a long tail.
import torch

src = torch.rand(10000000)
index = (torch.rand(10000000, dtype=torch.float64) ** 6 * 3000000).long()
out = torch.zeros(3000000)
out.scatter_add_(0, index, src)
