# Sums along the first dim of three.
import torch

src = torch.rand(600, 120, 130)
index = torch.randint(500, (600, 120, 130))
out = torch.zeros(500, 120, 130)
out.scatter_add_(0, index, src)
