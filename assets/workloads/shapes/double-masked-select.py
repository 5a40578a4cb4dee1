# The doubles under a sparse mask.
import torch

x = torch.rand(3001, 3001, dtype=torch.float64)
mask = torch.rand(3001, 3001) < 0.1
out = torch.zeros(int(mask.sum()), dtype=torch.float64)
torch.masked_select(x, mask, out=out)
