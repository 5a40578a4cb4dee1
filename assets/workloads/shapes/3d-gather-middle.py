# A gather along the middle dim of three.
import torch

x = torch.rand(48, 500, 400)
index = torch.randint(500, (48, 500, 400))
out = torch.zeros(48, 500, 400)
torch.gather(x, 1, index, out=out)
