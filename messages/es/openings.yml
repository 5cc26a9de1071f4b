# Lo que las cajas dicen de sus premios. El archivo propio de una caja tiene prioridad.

# El nombre de un premio que da llaves y no tiene nombre. %amount%; %crate% es el id de la caja que abren.
reward-keys: '%amount% %amount:llave|llaves% de %crate%'
