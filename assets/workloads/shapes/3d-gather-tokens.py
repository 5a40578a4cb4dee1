# Whole tokens picked from each sequence of a batch.
import torch

x = torch.rand(64, 1024, 192)
index = torch.randint(1024, (64, 768, 1)).expand(-1, -1, 192)
out = torch.zeros(64, 768, 192)
torch.gather(x, 1, index, out=out)
