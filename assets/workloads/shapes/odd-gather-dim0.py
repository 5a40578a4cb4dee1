# Random rows within each column, at sizes that nothing divides.
import torch

x = torch.rand(3001, 2999)
index = torch.randint(3001, (2503, 2999))
out = torch.zeros(2503, 2999)
torch.gather(x, 0, index, out=out)
