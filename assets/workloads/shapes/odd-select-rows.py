# An embedding lookup whose rows do not fill whole cache lines.
import torch

x = torch.rand(200003, 75)
rows = torch.randint(200003, (150001,))
out = torch.zeros(150001, 75)
torch.index_select(x, 0, rows, out=out)
