"""Writes one shape as each kind of TIFF that Pillow and tifffile make."""

import numpy as np
import tifffile
from PIL import Image

shape = np.zeros((9, 20), np.uint8)
shape[2:7, 3:18] = 1
shape[4, 5:9] = 0
rgb = np.stack([shape * 255, shape * 90, shape * 0])

Image.fromarray(shape * 255).save("shape.png")
for fax in ("group3", "group4"):
    bits = Image.fromarray(shape > 0)
    bits.save(f"{fax}.tif", compression=fax)
    bits.save(f"{fax}-white-is-zero.tif", compression=fax, tiffinfo={262: 0})
for kind in ("int16", "int32", "uint32", "int64", "float32", "float64"):
    tifffile.imwrite(f"{kind}.tif", shape.astype(kind))
tifffile.imwrite("predicted.tif", shape.astype("int32") * 70000, compression="zlib", predictor=True, tile=(16, 16))
tifffile.imwrite("big-endian.tif", shape.astype("float32") / 2, byteorder=">", bigtiff=True)
tifffile.imwrite("bigtiff.tif", shape * 255, bigtiff=True, rowsperstrip=2)
tifffile.imwrite("planar.tif", rgb, photometric="rgb", planarconfig="separate", compression="zlib", rowsperstrip=4)
tifffile.imwrite("turned.tif", shape[::-1], extratags=[(274, "H", 1, 4)])
tifffile.imwrite("pages.tif", np.stack([shape, shape]))
with tifffile.TiffWriter("preview.tif") as file:
    file.write(shape)
    file.write(shape[::2, ::2], subfiletype=1)
