# A gather whose index is transposed.
import torch

x = torch.rand(3000, 3000)
index = torch.randint(3000, (3000, 3000)).t()
out = torch.zeros(3000, 3000)
torch.gather(x, 1, index, out=out)
