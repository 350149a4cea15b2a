// yard.map's own, so that its hash is the same with or without a game's shaders installed.
textures/yard/wall
{
	surfaceparm nomarks
}

textures/yard/trigger
{
	surfaceparm nodraw
}

textures/yard/origin
{
	surfaceparm nodraw
	surfaceparm nonsolid
	surfaceparm origin
}

textures/yard/sky
{
	surfaceparm noimpact
	surfaceparm sky
}
