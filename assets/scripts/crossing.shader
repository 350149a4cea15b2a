// The sky of maps/crossing.map.
textures/skies/crossing
{
	surfaceparm sky
	surfaceparm noimpact
}
